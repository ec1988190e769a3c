# Ways to install gpudeps that download something or build the command again, each from a copy of the checkout.
include(../../install/register.cmake)
register_shell_cases(real.install LABELS real TIMEOUT 3600)

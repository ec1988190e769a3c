project('version', 'c')

# Meson takes lists, so a shell undoes the quoting and prints one argument a line.
as_lines = 'flags=$(gpudeps flags nccl 2.18 "$0") && eval "set -- $flags" && for one; do echo "$one"; done'
nccl = declare_dependency(
  compile_args: run_command('sh', '-c', as_lines, '--cflags', check: true).stdout().strip().split('\n'),
  link_args: run_command('sh', '-c', as_lines, '--libs', check: true).stdout().strip().split('\n'),
)

executable('version', 'version.c', dependencies: nccl)

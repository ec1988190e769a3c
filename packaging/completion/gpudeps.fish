# Completion of gpudeps for fish.
complete -c gpudeps -s h -l help -d 'Print the usage'
complete -c gpudeps -l json -d 'Print one line of JSON'
complete -c gpudeps -n __fish_use_subcommand -l version -d 'Print the version'

complete -c gpudeps -n __fish_use_subcommand -f -a list -d 'Show the installs on this machine'
complete -c gpudeps -n __fish_use_subcommand -f -a inspect -d 'Show what a library file really is'
complete -c gpudeps -n __fish_use_subcommand -f -a flags -d 'Print compiler and linker arguments'
complete -c gpudeps -n __fish_use_subcommand -f -a why -d 'Give the verdict on one thing'
complete -c gpudeps -n __fish_use_subcommand -f -a doctor -d 'Tell whether the GPU will be used'
complete -c gpudeps -n __fish_use_subcommand -f -a compare -d 'Show which nodes of a cluster differ'
complete -c gpudeps -n __fish_use_subcommand -f -a cmake-dir -d 'Print the folder of the CMake modules'

complete -c gpudeps -n '__fish_seen_subcommand_from list' -f -a '(__fish_complete_directories)'
complete -c gpudeps -n '__fish_seen_subcommand_from list' -l all -d "Also show CUDA's own libraries and NCCL's plugins"
complete -c gpudeps -n '__fish_seen_subcommand_from flags' -f -a 'cudnn cudss cusparselt cutensor nccl nvshmem rccl tensorrt'
complete -c gpudeps -n '__fish_seen_subcommand_from flags' -l cuda -x -d 'Prefer a build for this CUDA major'
complete -c gpudeps -n '__fish_seen_subcommand_from flags' -l cflags -d "Print the compiler's arguments"
complete -c gpudeps -n '__fish_seen_subcommand_from flags' -l libs -d "Print the linker's arguments"
complete -c gpudeps -n '__fish_seen_subcommand_from why' -l pid -x -a '(__fish_complete_pids)' -d 'Ask about a running process'
complete -c gpudeps -n '__fish_seen_subcommand_from why' -l tree -d 'Show the path to each library and each fault'
complete -c gpudeps -n '__fish_seen_subcommand_from why doctor compare' -l ignore -x -d 'Make notes of these findings'
complete -c gpudeps -n '__fish_seen_subcommand_from why doctor' -l gpu -x -d "The target's GPU"
complete -c gpudeps -n '__fish_seen_subcommand_from why doctor' -l driver -x -d "The target's driver"
complete -c gpudeps -n '__fish_seen_subcommand_from why doctor' -l verbose -d 'Show every library and note'
complete -c gpudeps -n '__fish_seen_subcommand_from list why doctor' -l root -r -d 'Examine an unpacked image'
complete -c gpudeps -n '__fish_seen_subcommand_from list why doctor' -l env -x -d 'Set a variable for what is examined'
complete -c gpudeps -n '__fish_seen_subcommand_from doctor compare' -l strict -d 'Fail on warnings too'
complete -c gpudeps -n '__fish_seen_subcommand_from doctor compare' -l html -r -d 'Also write a page'
complete -c gpudeps -n '__fish_seen_subcommand_from compare' -l expect -x -d 'The nodes that must report'
complete -c gpudeps -n '__fish_seen_subcommand_from cmake-dir' -f

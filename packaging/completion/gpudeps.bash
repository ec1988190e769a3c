# Completion of gpudeps for bash.
_gpudeps() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' word words options=''
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -n $command || $word == -* ]] || command=$word
  done
  COMPREPLY=()
  case $previous in
    --cuda | --driver | --env | --expect | --gpu | --ignore | --pid) return ;;
  esac

  case $command in
    '') options='--version' ;;
    list) options='--all --root --env' ;;
    flags) options='--cuda --cflags --libs' ;;
    why) options='--pid --tree --gpu --driver --verbose --root --env --ignore' ;;
    doctor) options='--gpu --driver --verbose --root --env --strict --ignore --html' ;;
    compare) options='--expect --strict --ignore --html' ;;
  esac
  case $command,$current in
    *,-*) words="$options --help --json" ;;
    ,*) words='list inspect flags why doctor compare cmake-dir' ;;
    flags,*) words='cudnn cudss cusparselt cutensor nccl nvshmem rccl tensorrt' ;;
    cmake-dir,*) return ;;
    # The shell's own completion of paths knows how to quote them.
    list,*) compopt -o dirnames && return ;;
    *) compopt -o default && return ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -F _gpudeps gpudeps

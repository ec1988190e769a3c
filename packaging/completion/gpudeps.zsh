#compdef gpudeps
local curcontext=$curcontext state state_descr line
local -A opt_args
local -a common=('(- *)'{-h,--help}'[print the usage]' '--json[print one line of JSON]')
local ignore='*--ignore=[make notes of these findings]:code: '
local -a image=('--root=[examine an unpacked image]:folder:_directories' '*--env=[set a variable for what is examined]:setting: ')
local -a verdict=('*--gpu=[the GPU of the target]:architecture: ' '--driver=[the driver of the target]:version: '
  '--verbose[show every library and note]')
local -a subcommands=(
  'list:show the installs on this machine'
  'inspect:show what a library file really is'
  'flags:print compiler and linker arguments'
  'why:give the verdict on one thing'
  'doctor:tell whether the GPU will be used'
  'compare:show which nodes of a cluster differ'
  'cmake-dir:print the folder of the CMake modules'
)

_arguments -C $common '(- *)--version[print the version]' '1: :->command' '*:: :->arguments' && return
if [[ $state == command ]]; then
  _describe command subcommands
  return
fi
case $line[1] in
  list) _arguments $common $image '--all[also show the libraries of CUDA and the plugins of NCCL]' \
    '*:folder:_directories' ;;
  inspect) _arguments $common '1:library file:_files' ;;
  flags) _arguments $common '--cuda=[prefer a build for this CUDA major]:major: ' \
    '--cflags[print the arguments of the compiler]' '--libs[print the arguments of the linker]' \
    '1:library:(cudnn cudss cusparselt cutensor nccl nvshmem rccl tensorrt)' '2:version: ' ;;
  why) _arguments $common $ignore $image $verdict '(1)--pid=[ask about a running process]:process:_pids' \
    '--tree[show the path to each library and each fault]' '1:program:_files' ;;
  doctor) _arguments $common $ignore $image $verdict '--strict[fail on warnings too]' \
    '--html=[also write a page]:page:_files' '*:path:_files' ;;
  compare) _arguments $common $ignore '--expect=[the nodes that must report]:hosts: ' '--strict[fail on warnings too]' \
    '--html=[also write a page]:page:_files' '*:report:_files' ;;
  cmake-dir) _arguments $common ;;
esac

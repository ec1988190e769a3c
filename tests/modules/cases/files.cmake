# Files are known by their bytes, and bad ones are turned down with their cause.

set(library mine/lib/libnccl.so.2)

macro(start)
  put(nccl 2.26.2 mine NAMES wheel ${ARGN})
  put(nccl 2.28.9 usr)
  asks(NCCL)
endmacro()

function(turns_down)
  refuses(NCCL_ROOT=@/mine)
  says(${ARGN})
endfunction()

function(test_header_and_library_of_two_releases_are_refused)
  start()
  put(nccl 2.22.3 - LIB mine/lib NAMES wheel)
  file(RENAME "${w}/${library}" "${w}/${library}.26.2")
  link(libnccl.so.2.26.2 ${library})
  turns_down(2.22.3 2.26.2)
  put(cudnn 8.9.7 - LIB other/lib)
  put(cudnn 9.12.0 - INCLUDE other/include)
  asks(CUDNN)
  refuses(CUDNN_ROOT=@/other)
  says("is of 9.12.0, and lacks its libcudnn.so.9")
  refuses(CUDNN_LIBRARY=@/other/lib/libcudnn.so)
endfunction()

function(test_truncated_library_is_refused_at_any_length)
  foreach(
    size
    IN
    ITEMS -3000 5000 300 63 5 0
  )
    start()
    must(truncate -s ${size} ${library})
    turns_down(truncated)
  endforeach()
endfunction()

function(test_what_is_no_regular_file_is_refused_without_a_hang)
  foreach(path IN ITEMS ${library} mine/include/nccl.h)
    start()
    remove(${path})
    must(mkfifo ${path})
    turns_down(NCCL_ROOT)
    remove(${path})
    link(gone ${path})
    turns_down(NCCL_ROOT)
    remove(${path})
    write(${path}/file "")
    turns_down(NCCL_ROOT)
    remove(mine)
  endforeach()
endfunction()

function(test_unreadable_library_is_refused)
  put(nccl 2.26.2 mine)
  asks(NCCL)
  must(chmod 0 ${library})
  must(id -u)
  if(output STREQUAL "0")
    # Root reads everything, unless it gives that right up.
    set(launcher setpriv --bounding-set -dac_override,-dac_read_search)
  endif()
  turns_down(libnccl.so.2)
endfunction()

function(test_another_file_under_the_name_is_never_verified)
  start()
  write(${library} "<html>Not found</html>")
  turns_down("is no 64-bit library")
  put(rccl 2.26.2 - LIB other FLAGS -Wl,-soname,libnccl.so.2 NAMES wheel)
  file(RENAME "${w}/other/librccl.so.1" "${w}/${library}")
  finds(2.26.2)
  recorded(verified false)
  refuses(GPUDEPS_STRICT=ON)
endfunction()

function(test_library_for_another_cpu_is_refused)
  start()
  patch(${library} 18 "\\025\\000")
  turns_down("another CPU")
endfunction()

function(test_wild_counts_and_offsets_give_no_raw_error)
  set(ones "\\377\\377\\377\\377\\377\\377\\377\\377")
  asks(CUDNN)
  # The file's header, then the hash table and the symbols, which follow the program headers.
  foreach(offset RANGE 32 900 44)
    put(cudnn 9.12.0 mine NAMES wheel PARTS front graph)
    patch(mine/lib/libcudnn_graph.so.9 ${offset} ${ones}${ones}${ones}${ones}${ones})
    configure(CUDNN_ROOT=@/mine)
    get_property(log GLOBAL PROPERTY log)
    expect(log MATCHES "Found CUDNN 9.12.0|Could NOT find")
  endforeach()
endfunction()

function(test_version_is_read_however_the_file_was_linked)
  start(FLAGS -Wl,--hash-style=sysv -s)
  finds(2.26.2 NCCL_ROOT=@/mine GPUDEPS_STRICT=ON)
  start()
  patch(${library} 40 "\\0\\0\\0\\0\\0\\0\\0\\0")
  patch(${library} 60 "\\0\\0\\0\\0")
  finds(2.26.2)
  recorded(cuda_version 12.8)
endfunction()

function(test_unreadable_version_is_unverified_not_wrong)
  start(EVIDENCE none)
  finds(2.26.2 NCCL_ROOT=@/mine)
  recorded(verified false)
  says(unverified)
  refuses(GPUDEPS_STRICT=ON)
  finds(2.28.9 -UNCCL_ROOT CMAKE_PREFIX_PATH=@/mine)
endfunction()

function(test_untidy_header_reads_as_a_clean_one)
  start()
  string(ASCII 239 187 191 mark)
  write(
    mine/include/nccl.h
    "${mark}#\tdefine\tNCCL_MAJOR\t2\r\n// #define NCCL_MINOR 1 /*\r\n/* old:\r\n#define NCCL_MINOR 3\r\n*/\r
#if 0\r\n#define NCCL_MINOR 4\r\n#endif\r\n#define NCCL_MINOR_X 5\r\n  #define NCCL_MINOR 26 // now\r
#define NCCL_PATCH 2"
  )
  finds(2.26.2 NCCL_ROOT=@/mine)
endfunction()

function(test_rccls_nccl_h_is_not_nccl)
  put(rccl 2.27.7 rocm)
  configure_file("${w}/rocm/include/rccl/rccl.h" "${w}/rocm/include/nccl.h" COPYONLY)
  asks(NCCL COMPONENTS headers)
  refuses(NCCL_ROOT=@/rocm)
  says("is not NCCL's header")
endfunction()

function(test_cudnn_parts_of_two_releases_are_refused)
  asks(CUDNN)
  foreach(case IN ITEMS 9.19.0:9.12.0:ops 9.19.0:9.12.0:adv 8.9.7:8.1.0:cnn_infer 8.9.7:8.1.0:ops_train)
    string(REPLACE ":" ";" case ${case})
    list(POP_FRONT case own other part)
    put(cudnn ${own} ${part} NAMES wheel)
    put(cudnn ${other} - LIB ${part}/lib PARTS ${part} NAMES wheel)
    refuses(CUDNN_ROOT=@/${part})
    says(libcudnn_${part}.so ${own} ${other})
  endforeach()
endfunction()

function(test_cudnn_with_a_damaged_part_or_no_core_is_refused)
  asks(CUDNN)
  put(cudnn 9.12.0 mine NAMES wheel)
  must(truncate -s 4000 mine/lib/libcudnn_heuristic.so.9)
  refuses(CUDNN_ROOT=@/mine)
  says(libcudnn_heuristic.so.9 truncated)
  remove(mine/lib/libcudnn_*)
  refuses()
  says("its core part cudnn_graph is not beside it")
endfunction()

function(test_cudnn_is_verified_by_its_core_alone)
  asks(CUDNN)
  put(cudnn 9.12.0 mine)
  put(cudnn 9.12.0 - LIB mine/lib PARTS graph EVIDENCE none)
  finds(9.12.0 CUDNN_ROOT=@/mine)
  recorded(verified false)
  put(cudnn 9.19.0 - INCLUDE mine/include)
  refuses()
  says(9.12.0 9.19.0)
endfunction()

function(test_banner_is_found_anywhere_among_the_constants)
  start()
  foreach(
    before
    IN
    ITEMS 0 16370 60000 150000 199000
  )
    math(EXPR after "200000 - ${before}")
    write(
      big.c
      "const struct { char a[${before} + 1], decoy[24], banner[32], b[${after}]; } text =
{\"\", \"NCCL version 1.2.3 is\", \"NCCL version 2.26.2+cuda12.10\", \"\"};\nint ncclGetVersion(void) { return 0; }"
    )
    must(cc -shared -fPIC big.c -o ${library})
    finds(2.26.2 NCCL_ROOT=@/mine)
    recorded(cuda_version 12.10)
  endforeach()
endfunction()

function(test_headers_of_two_releases_in_one_folder_are_refused)
  put(cudnn 9.12.0 mine)
  put(cudnn 7.6.5 - INCLUDE mine/include)
  asks(CUDNN)
  refuses(CUDNN_ROOT=@/mine)
  says("cudnn.h (from CUDNN_ROOT) is of 7.6.5")
endfunction()

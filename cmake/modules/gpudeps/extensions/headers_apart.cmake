# For a library whose wheels have no headers. Headers from anywhere may go with a wheel of their release.

# Adds the wheels to `prefixes`.
function(_gpudeps_headers_apart_add_prefixes)
  _gpudeps_wheels(wheels)
  set(prefixes ${prefixes} ${wheels} PARENT_SCOPE)
endfunction()

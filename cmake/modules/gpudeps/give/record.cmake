# The build record, <build>/gpudeps/<library>.json.

# docs/schema/build-record.schema.json describes the record. It is a stored format: keys may be added, never changed.
function(_gpudeps_write_record)
  if(CMAKE_SCRIPT_MODE_FILE)
    return()
  endif()
  foreach(
    field
    IN
    ITEMS version cuda origin include_dir file
  )
    set(${field} null)
    if(install_found AND install_${field})
      _gpudeps_json(${field} "${install_${field}}")
    endif()
  endforeach()
  set(verified false)
  if(install_found AND install_verified)
    set(verified true)
  endif()
  _gpudeps_get(rejections GLOBAL PROPERTY _gpudeps_rejections_json)
  if(rejections)
    string(SUBSTRING "${rejections}\n  " 1 -1 rejections)
  endif()
  _gpudeps_do(
    file
    WRITE "${CMAKE_BINARY_DIR}/gpudeps/${lib_name}.json"
    "{
  \"schema\": 1,
  \"library\": \"${lib_name}\",
  \"version\": ${version},
  \"cuda_version\": ${cuda},
  \"origin\": ${origin},
  \"include_dir\": ${include_dir},
  \"library_file\": ${file},
  \"verified\": ${verified},
  \"rejections\": [${rejections}]
}
"
  )
endfunction()

function(_gpudeps_json out text)
  if(text MATCHES "[^ -~]|[\"\\]")
    _gpudeps_load(give/json)
    _gpudeps_escape_json(text "${text}")
  endif()
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

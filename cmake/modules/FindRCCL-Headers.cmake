#[=======================================================================[.rst:
FindRCCL-Headers
----------------

Finds the headers of AMD's RCCL, for programs that ``dlopen`` it. It needs no library.

.. code-block:: cmake

  find_package(RCCL-Headers REQUIRED)
  target_link_libraries(app PRIVATE roc::rccl-headers)

This is ``find_package(RCCL COMPONENTS headers)`` under another name. It searches as FindRCCL does, and
reads hints and sets results with both prefixes, ``RCCL-Headers_`` and ``RCCL_``.

Imported targets
^^^^^^^^^^^^^^^^

``roc::rccl-headers``, also as ``RCCL-Headers::RCCL-Headers`` and ``RCCL::headers``
  RCCL's headers and HIP's.

Results
^^^^^^^

``RCCL-Headers_FOUND``, ``RCCL-Headers_VERSION``, ``RCCL-Headers_INCLUDE_DIRS``
  Whether headers fit the request, their release, and their folder.
``RCCL-Headers_SONAME``
  The name to ``dlopen``.

gpudeps's ``docs/cmake.md`` is the full reference.
#]=======================================================================]

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_find_package(rccl)

// nccl_version.versions() gives the NCCL that this module was compiled with, and the one that it loaded.
#include <Python.h>
#include <nccl.h>

static PyObject* versions(PyObject* module, PyObject* no_arguments) {
  int loaded = 0;
  ncclGetVersion(&loaded);
  return Py_BuildValue("ii", NCCL_VERSION_CODE, loaded);
}

static PyMethodDef methods[] = {{"versions", versions, METH_NOARGS, NULL}, {NULL, NULL, 0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "nccl_version", NULL, -1, methods};

PyMODINIT_FUNC PyInit_nccl_version(void) { return PyModule_Create(&definition); }

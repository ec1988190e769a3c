#include <Python.h>
#include <nccl.h>

static PyObject* describe(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(arguments)) {
  int loaded = 0;
  ncclGetVersion(&loaded);
  return PyUnicode_FromFormat("NCCL: compiled against %d, running with %d", NCCL_VERSION_CODE, loaded);
}

static PyMethodDef methods[] = {{"describe", describe, METH_NOARGS, NULL}, {NULL, NULL, 0, NULL}};
static PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT, .m_name = "version", .m_methods = methods};

PyMODINIT_FUNC PyInit_version(void) { return PyModule_Create(&definition); }

extern "C" const char* cutensorGetVersion() { return "CUTENSOR version 2.10.1+cuda12.8"; }

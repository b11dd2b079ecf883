#pragma GCC system_header
#define VERSION "redefined in silence"

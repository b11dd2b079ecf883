#ifndef PARTLY
#define PARTLY
#endif
after_guard

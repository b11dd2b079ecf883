#include __FILE__
#include __FILE__
// check: fatal error: #include is nested more than 200 deep

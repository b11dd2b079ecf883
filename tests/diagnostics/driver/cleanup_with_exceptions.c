// flags: -fexceptions
void release(int *), work(void);
void f(void)
{
    __attribute__((cleanup(release))) int held = 0;
    work();
}
// check: 5:20: error: 'cleanup' is not supported with -fexceptions

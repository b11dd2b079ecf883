static _Thread_local long own = -1;
_Thread_local long shared = 5;

long step_other(void)
{
    return own += shared++;
}

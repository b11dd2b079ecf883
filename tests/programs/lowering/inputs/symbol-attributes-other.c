int replaced(void)
{
    return 3;
}
int defined_elsewhere(void)
{
    return 4;
}
int inline_only(void)
{
    return 7;
}

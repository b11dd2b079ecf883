int plain(void), announced(void);

int elsewhere(void)
{
    return 3;
}

int sum_of_others(void)
{
    return plain() + announced();
}

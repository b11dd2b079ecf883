void use(char *);

// check: error: the local variables of 'huge' need more than 1073741824 bytes
void huge(void)
{
    char bytes[3000000000];
    use(bytes);
}

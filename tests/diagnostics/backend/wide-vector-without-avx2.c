// flags: --target=x86_64 -mavx
typedef float Wide __attribute__((vector_size(32)));

Wide produce(void);
void consume_unnamed(int count, ...);

// not: error
static Wide twice(Wide value)
{
    return value + value;
}

void call(Wide *result)
{
    consume_unnamed(1, twice(*result));
    // check: :17:
    *result = produce();
}

// check: :21:7: error: passing or returning a vector of this size in a register needs '-mavx2'
float first_lane(Wide value)
{
    return value[0];
}

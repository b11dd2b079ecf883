static void stop(void) {}

int main(void)
{
    int count = 4;
    long sum = 100;
    double scale = 1.5, results[4] = {0};
    parallel for (int i = 0; i < count; i++) {
        double private = scale * i;
        results[i] = private;
        sum += i;
        stop();
    }
    return sum != 106;
}

// gdb: break stop
// gdb: ignore 1 2
// gdb: continue
// gdb: up
// check: at parallel.mc:12
// gdb: print i
// check: = 2
// gdb: print private
// next: = 3
// gdb: print scale
// next: = 1.5
// gdb: print results
// next: = {0, 1.5, 3, 0}

#pragma GCC optimize("O3", "unroll-loops")
#pragma GCC optimize("wrapv")
// not: :1:
// check: 2:22: error: "wrapv" is not supported in a pragma
#pragma scalar_storage_order big-endian
// check: 5:2: error: big-endian storage order is not supported

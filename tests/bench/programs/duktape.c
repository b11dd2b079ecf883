/* The Duktape JavaScript engine, from Debian's duktape-dev, on a script of mixed work. */
// flags: -I/usr/share/duktape -include /usr/share/duktape/duktape.c
#include <duktape.h>
#include <stdio.h>

static const char script[] =
    "function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }"
    "function sieve(n) { var marks = [], count = 0;"
    "  for (var i = 0; i < n; i++) marks[i] = false;"
    "  for (var i = 2; i < n; i++) if (!marks[i]) {"
    "    count++; for (var j = i * 2; j < n; j += i) marks[j] = true; }"
    "  return count; }"
    "function records(n) { var list = [];"
    "  for (var i = 0; i < n; i++) list.push({id: i * 7919 % n, name: 'item' + i, tags: [i, 1]});"
    "  list.sort(function (a, b) { return a.id - b.id; });"
    "  var text = JSON.stringify(list);"
    "  return JSON.parse(text).length + text.replace(/item(\\d+)/g, '$1').length; }"
    "[fibonacci(26), sieve(400000), records(8000)].join(' ')";

int main(void)
{
    duk_context *context = duk_create_heap_default();
    int status = duk_peval_string(context, script);
    puts(duk_safe_to_string(context, -1));
    duk_destroy_heap(context);
    return status;
}

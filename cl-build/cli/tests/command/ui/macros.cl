#define INNER(x) ((x) + undeclared_in_body)
#define OUTER(x) INNER(x)
#define SAME(x) (x)

int in_a_body(int value) { return OUTER(value); }
int in_an_argument(void) { return SAME(undeclared_in_argument); }

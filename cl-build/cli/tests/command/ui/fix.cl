#define GREET const char *in_macro = "hello"

__kernel void greet(void)
{
    const char *text = "hello";
    GREET;
}

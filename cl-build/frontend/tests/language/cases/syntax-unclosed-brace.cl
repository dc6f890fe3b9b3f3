void before(float4 v) { v.q = 1; } //~ swizzle
void open(int x) {
    if (x) {
        x++;
}
void after(int x) { //~ syntax: inside another
    x++;
} //? the same mistake

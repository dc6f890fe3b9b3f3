void closed(int x) {
    if (x)
        x++;
    }
    return; //~ syntax: expected a declaration
} //? the same mistake

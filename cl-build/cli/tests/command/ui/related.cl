int twice(int value) { return 2 * value; }

int twice(int value) { return value + value; }

void unfinished(void) {

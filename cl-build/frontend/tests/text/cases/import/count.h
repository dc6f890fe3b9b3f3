void declared(int line[__LINE__]);

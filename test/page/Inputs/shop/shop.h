int price_of(int count, int unit);
int shipping(int grams, int is_express);
int label_width(int a, int b, int c);
int is_available(int stock, int wanted);
int restock(int stock);
int write_off(int stock);

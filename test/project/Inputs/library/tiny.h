#ifdef __cplusplus
extern "C" {
#endif
int twice(int n);
int clamp(int n);
#ifdef __cplusplus
}
#endif

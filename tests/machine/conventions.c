/* Functions that hand their arguments to a callback and its result back, so each value crosses in both directions.
   Each also changes a number on the way, which two mistakes that cancel out would not survive. */

#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT
#endif

typedef struct { uint8_t a, b, c; } Bytes;
typedef struct { float x; } Single;
typedef struct { float x, y; } Pair;
typedef struct { float x, y, z; } Triple;
typedef struct { double x, y, z, w; } Quad;
typedef struct { int64_t n; double x; } Mixed;
typedef struct { int64_t a, b, c; } Large;

#define RELAY(Type, first, last) \
    EXPORT Type relay_##Type(int32_t before, Type value, double after, Type (*back)(int32_t, Type, double)) \
    { \
        value.first += before; \
        value = back(before + 1, value, after * 2); \
        value.last += after; \
        return value; \
    }

RELAY(Bytes, a, c)
RELAY(Single, x, x)
RELAY(Pair, x, y)
RELAY(Triple, x, z)
RELAY(Quad, x, w)
RELAY(Mixed, n, x)
RELAY(Large, a, c)

/* More of each kind than any convention has registers for. */
#define CROWD Mixed a, Mixed b, Mixed c, Quad d, Triple e, float f, double g, int64_t h, Mixed i, int8_t j, int16_t k, \
    Pair l, float m, Bytes n, Large o, int32_t p

EXPORT float relay_crowd(float (*back)(CROWD), CROWD)
{
    return 1 + back(c, a, b, d, e, m, g + 1, h + 1, i, j + 1, k + 1, l, f, n, o, p + 1);
}

/* The operations on a strip; only for strip.h. Each body runs for every vector of the strip, which
   begins at cell `i`, and may gather `bits` as its result.

   No comparison with NaN is true, and no sum with it is a number. So NaN stands for "barred". */

#define FM_AT(cells) V(get)((cells) + i)
#define FM_SET(cells, value) V(put)((cells) + i, value)

FM_OPERATION(fill, (fm_strip *s, double value), (s, value),
    FM_SET(s->cell, V(all)(value)))

FM_OPERATION(copy, (double *to, const double *from), (to, from),
    FM_SET(to, FM_AT(from)))

FM_OPERATION(add, (fm_strip *s, const double *cells), (s, cells),
    FM_SET(s->cell, V(add)(FM_AT(s->cell), FM_AT(cells))))

FM_OPERATION(multiply, (fm_strip *s, const double *cells), (s, cells),
    FM_SET(s->cell, V(multiply)(FM_AT(s->cell), FM_AT(cells))))

FM_OPERATION(scale, (fm_strip *s, double factor), (s, factor),
    FM_SET(s->cell, V(multiply)(FM_AT(s->cell), V(all)(factor))))

FM_OPERATION(lower, (fm_strip *s, const double *cells), (s, cells),
    FM_SET(s->cell, V(lesser)(FM_AT(cells), FM_AT(s->cell))))

/* A bit for each cell. */
FM_OPERATION(less, (const fm_strip *s, const double *cells), (s, cells),
    bits |= V(bits)(V(less)(FM_AT(s->cell), FM_AT(cells))) << i)

/* Wherever either gate is NaN. */
FM_OPERATION(bar, (fm_strip *s, const double *gate, const double *other), (s, gate, other),
    FM_SET(s->cell, V(nan_where)(FM_AT(s->cell), V(either_nan)(FM_AT(gate), FM_AT(other)))))

FM_OPERATION(bar_under, (fm_strip *s, double least), (s, least),
    FM_SET(s->cell, V(nan_where)(FM_AT(s->cell), V(less)(FM_AT(s->cell), V(all)(least)))))

FM_OPERATION(bar_unless_less, (fm_strip *s, const double *cells, const double *bound),
    (s, cells, bound),
    FM_SET(s->cell, V(nan_where)(FM_AT(s->cell), V(not_less)(FM_AT(cells), FM_AT(bound)))))

/* Sets `value` wherever the offer is not above the bound. */
FM_OPERATION(choose, (fm_strip *s, double value, const fm_strip *offer, const double *bound),
    (s, value, offer, bound),
    FM_SET(s->cell, V(select)(
        V(at_most)(FM_AT(offer->cell), FM_AT(bound)), V(all)(value), FM_AT(s->cell))))

/* Reads bytes, floats or doubles, by their `size`. */
FM_OPERATION(read, (fm_strip *s, const char *items, ptrdiff_t stride, int size),
    (s, items, stride, size),
    FM_SET(s->cell, V(read)(items + (ptrdiff_t)i * stride, stride, size)))

/* Copies, with NaN where a cell's state has one of the `flags`. */
FM_OPERATION(copy_open, (double *to, const double *from, const uint8_t *states, uint8_t flags),
    (to, from, states, flags),
    FM_SET(to, V(nan_where)(FM_AT(from), V(flagged)(states + i, flags))))

/* Copies each value that is less than the one there, and not above `limit`. A bit for each. */
FM_OPERATION(improve, (double *to, const double *from, double limit), (to, from, limit),
    V(mask) is_better = V(both)(
        V(less)(FM_AT(from), FM_AT(to)), V(at_most)(FM_AT(from), V(all)(limit)));
    FM_SET(to, V(select)(is_better, FM_AT(from), FM_AT(to)));
    bits |= V(bits)(is_better) << i)

/* Writes the number of each cell, counting from `first`, plus its step; or -1 if its distance is
   not finite. A bit for each of the others whose step is 0. */
FM_OPERATION(follow, (int32_t *to, const fm_strip *steps, const double *distances, double first),
    (to, steps, distances, first),
    V(mask) is_finite = V(less)(FM_AT(distances), V(all)(INFINITY));
    V(vector) own = V(add)(V(all)(first), V(counting)(i));
    V(put_whole)(to + i, V(select)(is_finite, V(add)(own, FM_AT(steps->cell)), V(all)(-1)));
    bits |= V(bits)(V(both)(is_finite, V(equal)(FM_AT(steps->cell), V(all)(0)))) << i)

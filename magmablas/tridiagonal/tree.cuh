/* Merging the relations of a block's threads, in groups of neighbours, and finding their pairs on the way
 * back.
 *
 * Each level has half as many merges as the one below. So that they fill whole warps, the nodes lie in shared
 * memory with the bits of their places reversed: a level merges each node of the first half with the same of
 * the second. */
#ifndef BASALT_TREE_CUH
#define BASALT_TREE_CUH

#include "magmablas/launch.cuh"
#include "magmablas/tridiagonal/relations.cuh"

inline namespace KERNELS
{

struct ends {
    pair_of_values left, right;
};

/* It is an odd number of values long, which spreads neighbours over the banks. */
struct alignas(sizeof(value)) node {
    union {
        struct {
            relation r;
            loads on;
        } up;
        shared_pair merged;
        ends down;
    };
    bool exists, doubted;
};

/* It takes over the block's shared memory, from the call of reduce until expand returns. */
class tree
{
    int log_size, log_groups, me, place;

    DEVICE_INLINE node &at(int n) const
    {
        value *padding = &shared_memory<value>() + (n >> log_groups);
        return reinterpret_cast<node *>(padding)[n];
    }

  public:
    /* A group has 2 to the power of so many threads. */
    DEVICE_INLINE explicit tree(int log_group_size)
    {
        log_size = log_group_size;
        log_groups = 31 - __clz(int(blockDim.x)) - log_size;
        me = int(threadIdx.x);
        place = me & ((1 << log_size) - 1);
    }

    static size_t bytes(int threads)
    {
        return threads * sizeof(node) + WARP * sizeof(value);
    }

    DEVICE_INLINE bool is_root() const
    {
        return place == 0;
    }

    DEVICE_INLINE node &own() const
    {
        const int reversed = int(__brev(unsigned(place)) >> 1 >> (31 - log_size));
        return at((reversed << log_groups) + (me >> log_size));
    }

    /* Those that exist come first in their group. Afterwards a root has the group's relation and doubts. */
    template <bool ESTIMATES>
    DEVICE_INLINE relation reduce(const relation &mine, bool exists, doubt<ESTIMATES> &doubts) const
    {
        const auto put = [&](node &n, const relation &r) {
            n.up.r = r;
            if (ESTIMATES)
                n.up.on = doubts.on;
            n.doubted = doubts.raised;
        };
        __syncthreads();
        put(own(), mine);
        own().exists = exists;
        __syncthreads();
#pragma unroll 1
        for (int half = int(blockDim.x) / 2; half >= 1 << log_groups; half /= 2) {
            doubts.most_z *= 2;
            if (me < half && at(me + half).exists) {
                node &P = at(me), &Q = at(me + half);
                shared_pair kept;
                doubts.raised = P.doubted || Q.doubted;
                put(P, merge(P.up.r, Q.up.r, P.up.on, Q.up.on, doubts, kept));
                Q.merged = kept;
            }
            __syncthreads();
        }
        if (!is_root())
            return {};
        doubts.raised = own().doubted;
        doubts.on = ESTIMATES ? own().up.on : loads{};
        return own().up.r;
    }

    /* From a root's ends and doubt, gives each thread of its group its own ends. Returns whether it has no
     * doubt. */
    DEVICE_INLINE bool expand(ends &mine, bool doubted) const
    {
        if (is_root()) {
            own().down = mine;
            own().doubted = doubted;
        }
        __syncthreads();
#pragma unroll 1
        for (int half = 1 << log_groups; half < int(blockDim.x); half *= 2) {
            if (me < half && at(me + half).exists) {
                node &P = at(me), &Q = at(me + half);
                const ends whole = P.down;
                const pair_of_values middle = Q.merged.between(whole.left, whole.right);
                P.down.right = middle;
                Q.down = {middle, whole.right};
                Q.doubted = P.doubted;
            }
            __syncthreads();
        }
        mine = own().down;
        const bool solved = own().exists && !own().doubted;
        __syncthreads();
        return solved;
    }
};

} // namespace KERNELS

#endif

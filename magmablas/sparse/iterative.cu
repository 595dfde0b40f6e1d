/* An iterative solver's steps, each as one kernel. */
#include "sparse/team/iterative.h"

int gpu_iterative(const void *arguments, const launch_site *site)
{
    const auto &a = *static_cast<const iterative_args *>(arguments);
    return launch_team<iterative_args, run_iterative>(a, work_in(a.A.pattern), site);
}

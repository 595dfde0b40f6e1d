/* usage: direct_d CASE DIRECTORY */
#include "testing/direct/support.h"

#include <string.h>

#define CASE(function)                                                                                       \
    {                                                                                                        \
#function, function                                                                                  \
    }

int main(int count, char **words)
{
    static const struct {
        const char *name;
        test_case *run;
    } cases[] = {CASE(known_systems),
                 CASE(random_systems),
                 CASE(least_squares),
                 CASE(dependent_lines),
                 CASE(singular_systems),
                 CASE(extreme_scales),
                 CASE(awkward_patterns),
                 CASE(unstable_elimination),
                 CASE(shared_matrices),
                 CASE(hard_ranks),
                 CASE(batches),
                 CASE(batch_of_matchings),
                 CASE(new_values),
                 CASE(bad_calls),
                 CASE(too_large),
                 CASE(device_arrays),
                 CASE(leaves_the_program_alone)};
    EXPECT(count == 3);
    for (int k = 0; k < COUNT(cases); k++)
        if (strcmp(words[1], cases[k].name) == 0) {
            cases[k].run(words[2]);
            free_all();
            return EXIT_SUCCESS;
        }
    return EXIT_FAILURE;
}

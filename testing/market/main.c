/* usage: market_d CASE DIRECTORY */
#include "testing/market/support.h"

#include <locale.h>
#include <string.h>

#define CASE(function)                                                                                       \
    {                                                                                                        \
#function, function                                                                                  \
    }

int main(int count, char **words)
{
    static const struct {
        const char *name;
        void (*run)(const char *directory);
    } cases[] = {CASE(known_files), CASE(spellings), CASE(shared_matrices), CASE(bad_files),
                 CASE(bad_calls),   CASE(mutations), CASE(round_trips),     CASE(roundings)};
    EXPECT(count == 3);
    setlocale(LC_ALL, "");
    for (size_t k = 0; k < COUNT(cases); k++)
        if (strcmp(words[1], cases[k].name) == 0) {
            cases[k].run(words[2]);
            fprintf(stderr, "passed, where a half is %.1f\n", 0.5);
            return EXIT_SUCCESS;
        }
    return EXIT_FAILURE;
}

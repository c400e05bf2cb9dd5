#include "tests/support/example.h"

int main(void)
{
    return example_run_tests(&examples[EXAMPLE_PYTHON]);
}

// Calls the library from C++, the first time before bg_init.
#include <buygate/buygate.h>

#include <cassert>
#include <memory>
#include <string>

int main() {
    std::unique_ptr<bg_log, decltype(&bg_log_free)> log(bg_log_create(), bg_log_free);
    const char *const inputs[] = {"x", nullptr}, *const outcomes[] = {"twice", nullptr};
    auto twice = [](void *, size_t count, const double *const *x, double *const *y) {
        for (size_t plan = 0; plan < count; plan++)
            y[0][plan] = 2 * x[0][plan];
        return 0;
    };
    bg_problem *model = nullptr;
    auto define = [&] {
        return bg_problem_define("uncertain: {x: 3.17}", inputs, outcomes, twice, nullptr, &model,
                                 log.get());
    };
    assert(define() == BG_BAD_INPUT);
    assert(std::string(bg_log_text(log.get())).find("call bg_init first") != std::string::npos);

    bg_init();
    bg_results *base = nullptr;
    double result = 0;
    assert(define() == BG_OK);
    assert(bg_problem_cost(model, &base, log.get()) == BG_OK);
    assert(bg_results_number(base, "/outcomes/twice", &result, log.get()) == BG_OK);
    assert(result == 6.34);
    bg_results_free(base);
    bg_problem_free(model);
}

// simdjson's DOM behind a C interface, used as its manual advises: the input is padded once, and
// the parser keeps its buffers from call to call.

#include <simdjson.h>

struct Dom {
    simdjson::padded_string input;
    simdjson::dom::parser parser;
};

extern "C" {

Dom *dom_new(const char *input, size_t len) noexcept {
    return new Dom{simdjson::padded_string(input, len), simdjson::dom::parser()};
}

bool dom_parse(Dom *dom) noexcept { return !dom->parser.parse(dom->input).error(); }

void dom_free(Dom *dom) noexcept { delete dom; }

const char *dom_version() noexcept {
    static const std::string version = std::string("simdjson " SIMDJSON_VERSION ", ") +
                                       std::string(simdjson::get_active_implementation()->name());
    return version.c_str();
}
}

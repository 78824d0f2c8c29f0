#include "report/html/assets.h"

#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n"                                                               \
            ".global " #name "\n" #name ":\n"                                                      \
            ".incbin \"" SOURCE_DIR "/src/report/html/" file "\"\n"                                \
            ".byte 0\n"                                                                            \
            ".popsection")

EMBED(page_styles, "page.css");
EMBED(page_script, "page.js");

/* The styles and the script of the pages: page.css and page.js, assembled into the program. */
#pragma once

extern const char page_styles[];
extern const char page_script[];

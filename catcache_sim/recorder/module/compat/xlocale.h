/* conda-forge's server headers include this, which newer C libraries have merged into locale.h. */
#include <locale.h>

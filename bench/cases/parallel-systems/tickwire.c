#define THREADS 2
#include "scene.h"

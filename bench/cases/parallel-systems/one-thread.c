#define THREADS 1
#include "scene.h"

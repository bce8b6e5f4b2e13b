// Pretends that the system has reset the GPU, once for each time that a file called "reset" appears.
// It is preloaded, and gives the program its own glGetGraphicsResetStatus.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

#define GL_UNKNOWN_CONTEXT_RESET 0x8255

static void *(*drivers_lookup)(const char *);

static unsigned reset_status(void) {
    return unlink("reset") == 0 ? GL_UNKNOWN_CONTEXT_RESET : 0;
}

static void *lookup(const char *name) {
    return strstr(name, "glGetGraphicsResetStatus") ? (void *)reset_status : drivers_lookup(name);
}

void *dlsym(void *library, const char *name) {
    void *(*real)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    void *found = real(library, name);
    if (!found || strcmp(name, "glXGetProcAddress")) return found;
    drivers_lookup = found;
    return lookup;
}

// Lets the runtime see a program exit.

#ifndef FEP_RUNTIME_EXIT_HANDLERS_H
#define FEP_RUNTIME_EXIT_HANDLERS_H

// It is null in a program without libc. glibc gives a handler the exit code
// too. `on_exit` is a name that a program may use for a function of its own.
__attribute__((weak, visibility("default"))) int
__cxa_atexit(void (*handler)(void *unused, int code), void *argument,
             void *library);

#endif

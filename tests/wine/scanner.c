// Stands in for a virus scanner: it holds held.json open until a moment after the game has begun
// to replace it.
#include <stdio.h>
#include <windows.h>

int main(void) {
    WIN32_FIND_DATAA found;
    if (CreateFileA("held.json", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE)
        return 1;
    puts("holding");
    fflush(stdout);
    while (FindFirstFileA(".unfinished-*", &found) == INVALID_HANDLE_VALUE) Sleep(1);
    Sleep(200);
    return 0;
}

#include "base/build_id.h"

#include "base/hash.h"

#include <fcntl.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_ID = 64
};

static bool read_at(int file, uint64_t offset, void *into, size_t size)
{
    return pread(file, into, size, (off_t)offset) == (ssize_t)size;
}

static uint64_t aligned(uint64_t offset, const ElfW(Phdr) * segment)
{
    uint64_t unit = segment->p_align == 8 ? 8 : 4;
    return (offset + unit - 1) / unit * unit;
}

static bool find_in_notes(int file, const ElfW(Phdr) * segment, char *hex)
{
    struct {
        ElfW(Nhdr) head;
        char owner[sizeof ELF_NOTE_GNU];
    } note;
    unsigned char id[LONGEST_ID];
    for (uint64_t at = segment->p_offset;
         at < segment->p_offset + segment->p_filesz && read_at(file, at, &note, sizeof note);) {
        size_t length = note.head.n_descsz;
        at = aligned(at + sizeof note.head + note.head.n_namesz, segment);
        if (note.head.n_type == NT_GNU_BUILD_ID &&
            memcmp(note.owner, ELF_NOTE_GNU, sizeof note.owner) == 0 && length &&
            length <= sizeof id && read_at(file, at, id, length)) {
            for (size_t i = 0; i < length; i++)
                sprintf(hex + 2 * i, "%02x", id[i]);
            return true;
        }
        at = aligned(at + length, segment);
    }
    return false;
}

static bool find_build_id(int file, char *hex)
{
    ElfW(Ehdr) head;
    ElfW(Phdr) segment;
    if (!read_at(file, 0, &head, sizeof head) || memcmp(head.e_ident, ELFMAG, SELFMAG) != 0)
        return false;
    for (size_t i = 0; i < head.e_phnum; i++)
        if (read_at(file, head.e_phoff + i * sizeof segment, &segment, sizeof segment) &&
            segment.p_type == PT_NOTE && find_in_notes(file, &segment, hex))
            return true;
    return false;
}

uint64_t build_id_of(const char *path)
{
    struct stat about;
    int file =
        stat(path, &about) == 0 && S_ISREG(about.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return 0;
    char text[2 * LONGEST_ID + 1];
    if (!find_build_id(file, text))
        snprintf(text, sizeof text, "%lld.%ld", (long long)about.st_mtim.tv_sec,
                 about.st_mtim.tv_nsec);
    close(file);
    return hash_text(text, (uint64_t)about.st_size);
}

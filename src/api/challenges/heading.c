/* A cell is a heading if all its words are listed here, and they are enough: one word for "name",
 * or two of any kind. A word for a person is enough only in the first column, since a later column
 * may give each person's role. The words are in lower case and have no accents. */
#include "api/challenges/heading.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum {
    MAX_HEADING_BYTES = 64,
    ENOUGH = 2,
};

static const char name_words[] =
    " name names firstname lastname fullname surname forename nickname username studentname"
    " namen vorname nachname familienname nom noms prenom nombre nombres apellido apellidos"
    " nome cognome sobrenome naam voornaam achternaam navn namn fornamn efternamn nimi etunimi"
    " sukunimi imie nazwisko jmeno prijmeni soyad soyadı имя фамилия фио прізвище ονομα"
    " ονοματεπωνυμο الاسم שם 姓名 名字 氏名 名前 이름 성명 ";

static const char person_words[] =
    " student students pupil pupils learner learners entrant entrants participant participants"
    " player players team teams schuler schulerin teilnehmer eleve eleves alumno alumnos"
    " estudiante aluno alunno leerling uczen ученик ";

static const char other_words[] =
    " first last full given family middle preferred display user class list of the and s id"
    " und in innen des der et de du l famille y del completo e i и ";

static bool is_among(const char *word, const char *words) {
    char spaced[MAX_HEADING_BYTES + 3];
    return snprintf(spaced, sizeof spaced, " %s ", word) < (int)sizeof spaced &&
           strstr(words, spaced);
}

/* As "Team E" does, although that letter is a word in Italian. */
static bool ends_in_lone_letter(ms_label cell) {
    return cell.length > 2 && cell.text[cell.length - 2] == ' ' &&
           isalpha((unsigned char)cell.text[cell.length - 1]);
}

static bool is_heading(ms_label cell, bool in_first_column) {
    /* LUMP makes a word processor's apostrophes and dashes plain. */
    const utf8proc_option_t options =
        UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_LUMP;
    if (cell.length == 0 || cell.length > MAX_HEADING_BYTES || ends_in_lone_letter(cell))
        return false;
    utf8proc_int32_t folded[MAX_HEADING_BYTES + 1];
    const utf8proc_ssize_t count =
        utf8proc_decompose((const uint8_t *)cell.text, (utf8proc_ssize_t)cell.length, folded,
                           MAX_HEADING_BYTES, options);
    /* This leaves UTF-8 in the same buffer. */
    if (count < 0 || count > MAX_HEADING_BYTES || utf8proc_reencode(folded, count, options) < 0)
        return false;

    int evidence = 0;
    for (char *rest = (char *)folded; rest;) {
        const char *word = strsep(&rest, " ,.:/()*#&'_-");
        if (*word == '\0')
            continue;
        if (is_among(word, name_words))
            evidence += ENOUGH;
        else if (is_among(word, person_words))
            evidence += in_first_column ? ENOUGH : 1;
        else if (is_among(word, other_words))
            evidence += strlen(word) > 3; /* Short words are initials and names too. */
        else
            return false;
    }
    return evidence >= ENOUGH;
}

static bool starts_with(ms_label cell, const char *start) {
    return cell.length >= strlen(start) && memcmp(cell.text, start, strlen(start)) == 0;
}

bool ms_row_reads_as_heading(const ms_row *row, bool is_last) {
    if (starts_with(row->cells[0], "# ") || starts_with(row->cells[0], "```"))
        return true;
    for (uint32_t i = 0; !is_last && i < row->count; i++) {
        if (is_heading(row->cells[i], i == 0 || row->filled == 1))
            return true;
    }
    return false;
}

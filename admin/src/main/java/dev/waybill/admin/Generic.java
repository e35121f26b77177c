package dev.waybill.admin;

/** A name or a value that may end in an asterisk, which stands for any ending. */
record Generic(String stem, boolean open) {
    static Generic of(Word word) throws Mistake {
        String text = word.text().stripTrailing();
        int star = text.indexOf('*');
        if (star >= 0 && star < text.length() - 1) throw word.mistake("an asterisk may stand only at the end");
        return star < 0 ? new Generic(text, false) : new Generic(text.substring(0, star), true);
    }

    boolean matches(String text) {
        return open ? text.startsWith(stem) : text.equals(stem);
    }
}

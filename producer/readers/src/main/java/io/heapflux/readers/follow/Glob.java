package io.heapflux.readers.follow;

import io.heapflux.readers.source.FileNames;
import io.heapflux.readers.source.PathNames;
import io.heapflux.readers.text.Findings;
import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern of file names. Its folders need not exist yet. */
final class Glob {
    /** Rotation takes place where a link leads, not beside it. */
    record Match(Path found, Path real) {
        /** The kubelet's files are only numbered, and the links to them have the names. */
        List<String> path() {
            String stem = LogName.of(real).stem();
            return PathNames.path(
                    String.valueOf(found.toAbsolutePath().getParent()),
                    stem.chars().allMatch(Character::isDigit)
                            ? FileNames.stem(String.valueOf(found.getFileName()))
                            : stem);
        }
    }

    private static final String USUAL_STEM = "gc";
    private static final int MAX_FILES = 4096;
    private static final int MAX_DEPTH = 16;
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private final String text;
    private final Path base;
    private final boolean literal;
    private final int depth;
    private final PathMatcher matcher;

    Glob(String text) {
        this.text = text;
        Matcher wildcard = WILDCARD.matcher(text);
        literal = !wildcard.find() || Files.exists(Path.of(text));
        if (literal) {
            base = Path.of(text);
            depth = 1;
            matcher = path -> true;
            return;
        }
        int baseEnd = text.lastIndexOf('/', wildcard.start()) + 1;
        String pattern = text.substring(baseEnd);
        base = Path.of(baseEnd == 0 ? "." : text.substring(0, baseEnd));
        depth = pattern.contains("**") ? MAX_DEPTH : pattern.split("/", -1).length;
        try {
            matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern);
        } catch (PatternSyntaxException e) {
            throw new BadInputException(text + " is no valid pattern: " + e.getDescription(), e);
        }
    }

    /** Returns the path of a log that it could match later, so that the names of the first are not changed by that. */
    List<String> pathOfAnyLog() {
        if (Files.isDirectory(base) && literal) {
            return PathNames.path(text, USUAL_STEM);
        }
        int folderEnd = text.lastIndexOf('/') + 1;
        String file = text.substring(folderEnd);
        String stem = FileNames.stem(literal ? file : WILDCARD.split(file, -1)[0]);
        String folder = text.substring(0, folderEnd) + (file.contains("**") ? "**" : "");
        return PathNames.path(folder, stem.isEmpty() ? USUAL_STEM : stem);
    }

    /** Returns the files that match now. */
    List<Match> matches(Findings findings) throws IOException {
        List<Match> files = new ArrayList<>();
        Files.walkFileTree(base, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                try {
                    if (attributes.isRegularFile() && matcher.matches(base.relativize(file))) {
                        files.add(new Match(file, file.toRealPath()));
                    } else if (attributes.isOther() && file.equals(base)) {
                        throw new BadInputException(
                                text + " is no regular file. Give a pipe as standard input, with -");
                    }
                } catch (IOException e) {
                    return visitFileFailed(file, e);
                }
                if (files.size() > MAX_FILES) {
                    throw new BadInputException(text + " matches more than " + MAX_FILES + " files");
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                if (e instanceof AccessDeniedException) {
                    findings.note(file + " cannot be read: permission denied.");
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    @Override
    public String toString() {
        return text;
    }
}

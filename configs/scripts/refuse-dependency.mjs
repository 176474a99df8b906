// npm sets this variable while it prepares a git dependency. If it does so at the top, it has no path from the URL, and would silently install the whole repository.
if (process.env._PACOTE_NO_PREPARE_ && process.env.INIT_CWD === process.cwd()) {
    console.error('This is the repository of claude-theia, not the package. Install a tarball, or use npm 11.10 or later and a git URL that ends in:');
    console.error('#<full commit hash>::path:claude-theia');
    process.exit(1);
}

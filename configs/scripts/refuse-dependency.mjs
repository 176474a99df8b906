// npm sets this variable while it prepares a git dependency. It gets here only if it has dropped the URL's path, and would then silently install the whole repository.
if (process.env._PACOTE_NO_PREPARE_) {
    console.error('This is the repository of claude-theia, not the package. Install a tarball, or use npm 11.10 or later and a git URL that ends in:');
    console.error('#<full commit hash>::path:claude-theia');
    process.exit(1);
}

// Compiles the Electron app's bundles. `theia build` does the same, but first downloads Electron and ffmpeg.
const { ApplicationPackageManager } = require('@theia/application-manager');

class BundleOnly extends ApplicationPackageManager {
    async prepareElectron() {
        // Bundling does not need the binaries.
    }
}

new BundleOnly({ projectPath: process.cwd() }).build(['--mode', 'production'], { mode: 'production' }).catch(error => {
    console.error(error);
    process.exitCode = 1;
});

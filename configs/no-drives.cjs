// Stands in for the drivelist addon, without which Theia's backend does not start.
exports.list = async () => [];

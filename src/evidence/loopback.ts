/** The names of this machine in a request. `10.0.0.0` and a version such as `1.0.0.0.0` are not among them. */
export const LOOPBACK: RegExp = /localhost|127\.0\.0\.1|\[::1\]|(?<![\d.])0\.0\.0\.0/;

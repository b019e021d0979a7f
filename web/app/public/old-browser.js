// Loaded only by Internet Explorer 9 and older, which can run nothing else here.
// biome-ignore format: they cannot read a trailing comma
alert(
  "浏览器不兼容提示 (browser incompatible notice)\n\n不支持此浏览器，请改用新版 Chrome、Edge 或 Firefox。\nThis browser is not supported. Use a current Chrome, Edge or Firefox."
);

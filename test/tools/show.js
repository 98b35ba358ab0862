export const show = (value) => console.log(JSON.stringify(value, null, 1));
